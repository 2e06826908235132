import{f as o,y as t}from"../chunks/36KKW6JM.js";import{u as r}from"../chunks/PIKVRMJX.js";var m=o("daily-table");t(m,r("daily-data"),m.dataset.player??"");
