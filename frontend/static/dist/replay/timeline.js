import{a as o,b as r,c as m}from"../chunks/RCQG3PRU.js";import"../chunks/U5HZQIMC.js";import"../chunks/BKHE6KO6.js";export{o as Timeline,r as indexAt,m as interleave};
