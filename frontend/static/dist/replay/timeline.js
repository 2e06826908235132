import{a as o,b as r,c as m}from"../chunks/LMKXMKAO.js";import"../chunks/CWD3ARQJ.js";import"../chunks/BKHE6KO6.js";export{o as Timeline,r as indexAt,m as interleave};
