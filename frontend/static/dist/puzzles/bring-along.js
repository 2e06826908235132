import{l as o}from"../chunks/DLCUSLO5.js";import"../chunks/CWD3ARQJ.js";import"../chunks/BKHE6KO6.js";export{o as bringPuzzlesAlong};
