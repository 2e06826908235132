import{a as o}from"../chunks/HGJCPLNP.js";import"../chunks/NGMC3NQI.js";export{o as pickWinnable};
