import{ea as o,fa as r,ga as m}from"../chunks/PIKVRMJX.js";export{r as copyText,m as shareLink,o as sharedUrl};
