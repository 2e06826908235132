import{c as o}from"../chunks/WPBMZSLB.js";import"../chunks/LMGYPNCV.js";export{o as pickWinnable};
