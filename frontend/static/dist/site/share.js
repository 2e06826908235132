import{ra as o,sa as r,ta as m}from"../chunks/NGMC3NQI.js";export{r as copyText,m as shareLink,o as sharedUrl};
