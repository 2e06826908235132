import{l as o}from"../chunks/MTTSSXY3.js";import"../chunks/MZNLEN3R.js";import"../chunks/BKHE6KO6.js";export{o as bringPuzzlesAlong};
