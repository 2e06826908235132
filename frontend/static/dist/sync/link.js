import{d as o,e as r,f as m,g as p}from"../chunks/C5IHWXA5.js";import"../chunks/GHH2TYDL.js";export{o as FINAL_CLOSES,p as Link,m as followSettings,r as retryDelay};
