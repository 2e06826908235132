import{a as o,b as r,c as m}from"../chunks/HKT7EXZV.js";import"../chunks/MIA7S5PQ.js";import"../chunks/AFNW5WVF.js";export{o as Timeline,r as indexAt,m as interleave};
