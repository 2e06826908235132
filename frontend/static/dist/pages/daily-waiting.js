import{Y as o}from"../chunks/BKHE6KO6.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
