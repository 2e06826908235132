import{c as o}from"../chunks/IPHFPEDS.js";import"../chunks/AFNW5WVF.js";export{o as pickWinnable};
