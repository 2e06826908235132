import{j as o}from"../chunks/QSRGM2XW.js";import"../chunks/4WGHFDF4.js";import"../chunks/2AA5RFLH.js";export{o as bringPuzzlesAlong};
