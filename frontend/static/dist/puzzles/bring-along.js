import{l as o}from"../chunks/OSPLQMTH.js";import"../chunks/4ULWDCY7.js";import"../chunks/BKHE6KO6.js";export{o as bringPuzzlesAlong};
