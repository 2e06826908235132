import{d as o,e as r,f as m,g as p}from"../chunks/U6CB3IES.js";import"../chunks/IKHFAOF6.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
