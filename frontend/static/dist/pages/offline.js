import{a as o}from"../chunks/LEJBYWWV.js";o(()=>location.pathname==="/offline"?location.replace("/"):location.reload());
