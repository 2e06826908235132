import{P as o}from"../chunks/PVQ5RUBI.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
