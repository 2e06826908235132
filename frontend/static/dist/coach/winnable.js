import{a as o}from"../chunks/HCREF3JP.js";import"../chunks/N2CCQ3NA.js";export{o as pickWinnable};
