// What a model is shown in the place of a seat's name, and of a group's label.

export const speaker = (number: number): string => `Speaker ${number}`;
export const group = (number: number): string => `Group ${number}`;
