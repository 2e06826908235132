import{l as o}from"../chunks/IZGLWVGF.js";import"../chunks/U5HZQIMC.js";import"../chunks/BKHE6KO6.js";export{o as bringPuzzlesAlong};
