import{a as o,b as r,c as m}from"../chunks/Z2BQOYJ5.js";import"../chunks/O3BFP3DH.js";import"../chunks/BKHE6KO6.js";export{o as Timeline,r as indexAt,m as interleave};
