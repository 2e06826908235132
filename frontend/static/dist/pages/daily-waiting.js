import{E as o}from"../chunks/NGMC3NQI.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
