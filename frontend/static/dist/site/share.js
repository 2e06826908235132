import{ra as o,sa as r,ta as m}from"../chunks/N2CCQ3NA.js";export{r as copyText,m as shareLink,o as sharedUrl};
