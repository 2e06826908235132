import{y as o}from"../chunks/GQNVK6C3.js";import"../chunks/NGMC3NQI.js";export{o as followTable};
