# No route uses these. The contract of 0.1.0 has them, and so do the clients generated from it.
Error:
  description: |-
    Schema describing the error payload

    Not actually used to dump payload, but only for documentation purposes
  type: object
  properties:
    code: {type: integer, description: Error code}
    status: {type: string, description: Error name}
    message: {type: string, description: Error message}
    errors:
      type: object
      description: Errors
      additionalProperties: {}
PaginationMetadata:
  description: |-
    Pagination metadata schema

    Used to serialize pagination metadata.
    Its main purpose is to document the pagination metadata.
  type: object
  properties:
    total: {type: integer, description: Total number of items.}
    total_pages: {type: integer, description: Total number of pages.}
    first_page: {type: integer, description: First available page number.}
    last_page: {type: integer, description: Last available page number.}
    page: {type: integer, description: Current page number.}
    previous_page: {type: integer, description: Previous page number.}
    next_page: {type: integer, description: Next page number.}
