import{wa as o,xa as r,ya as m}from"../chunks/V37XHLHY.js";export{r as copyText,m as shareLink,o as sharedUrl};
