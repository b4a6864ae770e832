// A disc, in a cell of 100 units around the origin. Red has a ring and black a diamond, so colour is never needed.

import { h } from "../ui/dom.js";

/** @import { Colour } from "../model/game.js" */
/** @import { Props } from "../ui/dom.js" */

/** @param {Colour} colour */
export const emblem = (colour) =>
  colour === "red" ? h("circle.emblem", { r: 17 }) : h("path.emblem", { d: "M0-15 15 0 0 15-15 0z" });

/** @param {Colour} colour @param {Props} [props] */
export const disc = (colour, props) =>
  h(`g.disc.${colour}`, props, h("circle.rim", { r: 43 }), h("circle.face", { r: 33 }), emblem(colour));

/** A disc among text. @param {Colour} colour */
export const token = (colour) =>
  h("svg.token", { viewBox: "-46 -46 92 92", "aria-hidden": true }, disc(colour));
