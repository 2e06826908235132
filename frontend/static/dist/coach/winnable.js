import{c as o}from"../chunks/NYMZN6PG.js";import"../chunks/GHH2TYDL.js";export{o as pickWinnable};
