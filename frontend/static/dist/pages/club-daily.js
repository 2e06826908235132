import{z as t}from"../chunks/2777UTTO.js";import{j as r,k as o}from"../chunks/N2CCQ3NA.js";var m=r("daily-table");t(m,o("daily-data"),m.dataset.player??"");
