import{a as o,b as r,c as m}from"../chunks/2ICZ6KW3.js";import"../chunks/4ULWDCY7.js";import"../chunks/BKHE6KO6.js";export{o as Timeline,r as indexAt,m as interleave};
