import{c as o}from"../chunks/PGERRBSN.js";import"../chunks/UKSTEI6Z.js";export{o as pickWinnable};
