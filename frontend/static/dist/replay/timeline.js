import{a as o,b as r,c as m}from"../chunks/TPCK734N.js";import"../chunks/3UJF6LNJ.js";import"../chunks/IKHFAOF6.js";export{o as Timeline,r as indexAt,m as interleave};
