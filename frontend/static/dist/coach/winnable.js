import{a as o}from"../chunks/FQ2SGBYJ.js";import"../chunks/PIKVRMJX.js";export{o as pickWinnable};
