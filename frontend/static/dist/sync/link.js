import{d as o,e as r,f as m,g as p}from"../chunks/O5KJEGUP.js";import"../chunks/BKHE6KO6.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
