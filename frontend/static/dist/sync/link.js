import{d as o,e as r,f as m,g as p}from"../chunks/XDSZMFI2.js";import"../chunks/AFNW5WVF.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
