# Java models for Jackson 2. From the project's root:
#   openapi-generator-cli generate -c schemas/generators/java.yaml -o DIR
generatorName: java
library: native
inputSpec: schemas/1.0/openapi.open.json
globalProperties:
  models: ""
  modelDocs: false
  modelTests: false
  supportingFiles: AbstractOpenApiSchema.java,JSON.java,RFC3339DateFormat.java
additionalProperties:
  useJakartaEe: true
  useOneOfDiscriminatorLookup: true
  openApiNullable: false
  supportUrlQuery: false
  hideGenerationTimestamp: true
  # A list that was absent would be written back as [].
  containerDefaultToNull: true
inlineSchemaNameMappings:
  ToolCallResultEvent_content: MessageContent
