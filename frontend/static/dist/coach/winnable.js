import{c as o}from"../chunks/RZ2B3CJO.js";import"../chunks/2AA5RFLH.js";export{o as pickWinnable};
