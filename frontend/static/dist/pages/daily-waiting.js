import{E as o}from"../chunks/N2CCQ3NA.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
