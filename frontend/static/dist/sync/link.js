import{d as o,e as r,f as m,g as p}from"../chunks/44ZMVX42.js";import"../chunks/2AA5RFLH.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
