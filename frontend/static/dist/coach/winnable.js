import{c as o}from"../chunks/AJLKT4AG.js";import"../chunks/PVQ5RUBI.js";export{o as pickWinnable};
