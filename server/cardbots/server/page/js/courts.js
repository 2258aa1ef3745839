// The upper half of each court figure, on a card of 100 by 140. A class in cards.css paints each part.

import { svg } from "./dom.js";

const BODY = [
  ["robe", "M25 70C25 57 32 52 43 49H57C68 52 75 57 75 70Z"],
  ["lining", "M42 50H58L55 70H45Z"],
  ["gold", "M37 51L43 49L47 70H42ZM63 51L57 49L53 70H58Z"],
  ["braid", "M29 62L38 57M28 67L39 62M71 62L62 57M72 67L61 62M50 60V61M50 65V66"],
  ["skin", "M46 43H54V50Q50 55 46 50Z"],
];
const HEAD = [
  ["skin", "M42.5 30H57.5V38C57.5 44 54 47.5 50 47.5S42.5 44 42.5 38Z"],
  ["line", "M44.5 35Q46.3 33.8 48 35M52 35Q53.7 33.8 55.5 35M50.3 36.5L49.3 40.5H50.8"],
  ["eyes", "M46.3 36.7h.01M53.7 36.7h.01"],
];
const LIPS = ["lips", "M47.8 43.2Q50 42.2 52.2 43.2Q50 45.4 47.8 43.2Z"];

/** @type {Record<string, string[][]>} */
const FIGURES = {
  K: [
    [
      "silver",
      "M41 30H59C62 36 60 41 63 45C60 49 56 48 55 46H45C44 48 40 49 37 45C40 41 38 36 41 30Z",
    ],
    ...BODY,
    ...HEAD,
    ["silver", "M42.5 39Q45 44 50 41.7Q55 44 57.5 39C58 48 54 53 50 56C46 53 42 48 42.5 39Z"],
    ["line", "M48 44.5H52M47 47L48 51M53 47L52 51M50 47.5V53"],
    ["gold", "M41 31L38 18L44.5 23L50 16L55.5 23L62 18L59 31Z"],
    ["robe", "M40.2 27.5H59.8L59 31H41Z"],
    ["silver", "M68.3 56V25L70 20L71.7 25V56Z"],
    ["gold", "M65 55H75V58H71.5V66H68.5V58H65Z"],
  ],
  Q: [
    ["hair", "M42 28H58C64 35 60 43 66 53L56 56H44L34 53C40 43 36 35 42 28Z"],
    ...BODY,
    ...HEAD,
    LIPS,
    ["hair", "M41.5 37C41 31 43 28 50 28S59 31 58.5 37C57 33 53 33 50 30.5C47 33 43 33 41.5 37Z"],
    ["gold", "M42 29.5L39.5 21L45.5 24L50 17L54.5 24L60.5 21L58 29.5Q50 26.5 42 29.5Z"],
    ["robe", "M50 22L51.6 24.3L50 26.6L48.4 24.3Z"],
    ["line", "M70 62V42M70 52Q73 50 74 47"],
    ["lips", "M67.5 37.5a2.5 2.5 0 1 1 5 0a2.5 2.5 0 1 1 0 5a2.5 2.5 0 1 1-5 0a2.5 2.5 0 1 1 0-5Z"],
    ["gold", "M70 38.2a1.8 1.8 0 1 0 .01 0Z"],
  ],
  J: [
    ["gold", "M41 30H59C61 35 60 39 62 43Q59 47 55 45H45Q41 47 38 43C40 39 39 35 41 30Z"],
    ...BODY,
    ...HEAD,
    ["line", "M47.8 43.2Q50 44.5 52.2 43.2"],
    ["silver", "M53 25C54 18 60 15 66 16C64 21 60 25 53 25Z"],
    ["robe", "M41 30C35 26 40 21 49 21S65 25 59 30Z"],
    ["lining", "M41 28.5H59V32H41Z"],
    ["gold", "M69.2 66V34H70.8V66Z"],
    ["silver", "M70 22L73 31L70 36L67 31Z"],
  ],
};

/** @param {string} rank "J", "Q" or "K". */
export const courtHalf = (rank) =>
  svg(
    "g",
    { class: "court" },
    ...FIGURES[rank].map(([part, d]) => svg("path", { class: part, d })),
  );
