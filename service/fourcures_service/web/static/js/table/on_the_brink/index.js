/** What On the Brink adds to the table. */

export {};
