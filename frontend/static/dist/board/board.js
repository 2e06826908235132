import{f as o}from"../chunks/CWD3ARQJ.js";import"../chunks/BKHE6KO6.js";export{o as Board};
