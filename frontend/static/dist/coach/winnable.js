import{c as o}from"../chunks/5RMMPPPZ.js";import"../chunks/V37XHLHY.js";export{o as pickWinnable};
