import{z as t}from"../chunks/GQNVK6C3.js";import{j as r,k as o}from"../chunks/NGMC3NQI.js";var m=r("daily-table");t(m,o("daily-data"),m.dataset.player??"");
