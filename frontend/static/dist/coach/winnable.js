import{c as o}from"../chunks/2Q3E7YGC.js";import"../chunks/IKHFAOF6.js";export{o as pickWinnable};
