# Kotlin models for kotlinx.serialization. From the project's root:
#   openapi-generator-cli generate -c schemas/generators/kotlin.yaml -o DIR
generatorName: kotlin
inputSpec: schemas/1.0/openapi.kotlin.json
globalProperties:
  models: ""
  modelDocs: false
  modelTests: false
additionalProperties:
  serializationLibrary: kotlinx_serialization
  generateOneOfAnyOfWrappers: true
typeMappings:
  AnyType: JsonElement
  object: JsonElement
importMappings:
  JsonElement: kotlinx.serialization.json.JsonElement
schemaMappings:
  # A data class would drop the further members that a patch operation may have.
  JsonPatch: kotlinx.serialization.json.JsonArray
inlineSchemaNameMappings:
  ToolCallResultEvent_content: MessageContent
