import{wa as o,xa as r,ya as m}from"../chunks/PVQ5RUBI.js";export{r as copyText,m as shareLink,o as sharedUrl};
