import type { ColumnDefinitionBuilder } from 'kysely';

export const required = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder => column.notNull();

export const key = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().primaryKey();

export const ofSession = (column: ColumnDefinitionBuilder): ColumnDefinitionBuilder =>
  column.notNull().references('sessions.id').onDelete('cascade');
