import{b as o}from"../chunks/2HT2DZ4N.js";import"../chunks/NGMC3NQI.js";o();
