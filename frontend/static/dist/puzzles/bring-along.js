import{j as o}from"../chunks/5UMRGBU5.js";import"../chunks/3UJF6LNJ.js";import"../chunks/IKHFAOF6.js";export{o as bringPuzzlesAlong};
