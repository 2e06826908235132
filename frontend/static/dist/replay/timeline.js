import{a as o,b as r,c as m}from"../chunks/UZAHMAND.js";import"../chunks/MZNLEN3R.js";import"../chunks/BKHE6KO6.js";export{o as Timeline,r as indexAt,m as interleave};
