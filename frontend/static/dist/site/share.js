import{xa as o,ya as r,za as m}from"../chunks/UKSTEI6Z.js";export{r as copyText,m as shareLink,o as sharedUrl};
