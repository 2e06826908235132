import{U as o}from"../chunks/UKSTEI6Z.js";var i=1500;function t(){o("GET","/daily").then(()=>location.reload(),()=>setTimeout(t,i))}t();
