import{d as o,e as r,f as m,g as p}from"../chunks/466H3YSM.js";import"../chunks/LMGYPNCV.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
