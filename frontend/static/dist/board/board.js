import{f as o}from"../chunks/MZNLEN3R.js";import"../chunks/BKHE6KO6.js";export{o as Board};
