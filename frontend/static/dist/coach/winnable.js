import{c as o}from"../chunks/P7PTVDLW.js";import"../chunks/BKHE6KO6.js";export{o as pickWinnable};
