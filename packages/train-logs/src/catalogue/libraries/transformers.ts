import type { KnownError } from "../known-error.js";

export const TRANSFORMERS: readonly KnownError[] = [
  {
    id: "transformers/unknown-model-type",
    raised: /has model type `?(?<type>[\w.-]{1,80})`? but Transformers does not recognize/,
    cause: "The installed transformers is older than the model, and does not know the architecture {type}.",
    fix: "Upgrade it in the job's environment (`pip install -U transformers`) to at least the transformers_version in the model's config.json. If the model brings its own code, pass trust_remote_code=True.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/configuration_auto.py",
    example:
      "ValueError: The checkpoint you are trying to load has model type `qwen3` but Transformers does not recognize this architecture.",
    nearMiss: "UserWarning: You are using a model of type qwen3 to instantiate a model of type llama.",
  },
  {
    id: "transformers/model-type-key",
    broad: true,
    raised: /^KeyError: '(?<type>[\w.-]{1,80})'$/,
    with: /auto\/configuration_auto\.py", line \d+, in __getitem__/,
    cause: "The installed transformers is older than the model, and does not know the architecture {type}.",
    fix: "Upgrade it in the job's environment (`pip install -U transformers`) to at least the transformers_version in the model's config.json.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/configuration_auto.py",
    example:
      "  File \"/opt/venv/lib/python3.11/site-packages/transformers/models/auto/configuration_auto.py\", line 90, in __getitem__\nKeyError: 'mistral'",
    nearMiss: "KeyError: 'mistral'",
  },
  {
    id: "transformers/newer-rope-scaling",
    raised: /`?rope_scaling`? must be a dictionary with (?:with )?two fields/,
    cause:
      "The model's config has a kind of RoPE scaling, such as Llama 3.1's, that the installed transformers is too old to read.",
    fix: "Upgrade transformers to 4.43.1 or later. Leave rope_scaling in config.json as it is: editing it changes the model.",
    restartHelps: false,
    source: "https://github.com/hiyouga/LlamaFactory/issues/4962",
    example:
      "ValueError: `rope_scaling` must be a dictionary with two fields, `type` and `factor`, got {'factor': 8.0, 'rope_type': 'llama3'}",
    nearMiss: "Unrecognized keys in `rope_scaling` for 'rope_type'='default': {'mrope_section'}",
  },
  {
    id: "transformers/no-model-config",
    raised: [
      /Unrecognized model in (?<path>\S{1,300})\. Should have a `?model_type/,
      /(?<path>\S{1,300}) does not appear to have a file named config\.json/,
    ],
    cause:
      "{path} has no config.json with a model_type: it is a run's output folder, a LoRA adapter or a sharded checkpoint, and no Hugging Face model.",
    fix: "Point the model path at the folder that holds config.json, such as checkpoint-N or the cache's snapshots/HASH. Load an adapter on its base model with PeftModel.from_pretrained, and merge FSDP, DeepSpeed or Megatron shards first.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/configuration_auto.py",
    example: [
      "ValueError: Unrecognized model in out/run1. Should have a `model_type` key in its config.json.",
      "OSError: out/run1 does not appear to have a file named config.json.",
    ],
    nearMiss: "ValueError: Unrecognized model name: base-8b",
  },
  {
    id: "transformers/broken-config",
    raised: /the config file at '(?<path>[^']{1,400})' is not a valid JSON file/,
    cause: "{path} is not JSON: an edit broke it, or it is empty or a Git LFS pointer.",
    fix: "Find the fault with `python -m json.tool`, or download the file again.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/configuration_utils.py",
    example: "OSError: It looks like the config file at 'base/config.json' is not a valid JSON file.",
    nearMiss: "loading configuration file base/config.json",
  },
  {
    id: "transformers/no-weights",
    raised: [
      /no file named .{1,200} found in directory (?<path>\S{1,300}?)\.?(?: |$)/,
      /(?<path>\S{1,300}) does not appear to have (?:a file|files) named \W{0,2}(?:pytorch_model|model[.-])/,
    ],
    cause:
      "{path} lacks the model's weights: the download or the save was not finished, or it holds only an adapter or a trainer's shards.",
    fix: "Point at the folder with the .safetensors files, or download them again. Merge shards first (zero_to_fp32.py, `accelerate merge-weights`, verl.model_merger), and load an adapter with PeftModel.from_pretrained.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_utils.py",
    example: [
      "OSError: Error no file named model.safetensors, or pytorch_model.bin, found in directory out/checkpoint-50.",
      "OSError: example-org/base-8b does not appear to have a file named pytorch_model.bin, model.safetensors, tf_model.h5, model.ckpt or flax_model.msgpack.",
    ],
    nearMiss: "loading weights file out/checkpoint-50/model.safetensors",
  },
  {
    id: "transformers/file-missing",
    broad: true,
    raised: /(?<path>\S{1,300}) does not appear to have a file named (?<file>[\w./-]{0,200}\w)/,
    cause: "{path} has no {file}.",
    fix: "Copy that file from the base model, since checkpoints often leave out the processor and the model's own code, or download the model again.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/hub.py",
    example:
      "OSError: out/checkpoint-50 does not appear to have a file named preprocessor_config.json. Checkout 'https://huggingface.co/out/checkpoint-50/tree/main' for available files.",
    nearMiss: "OSError: out/checkpoint-50 does not appear to be a folder",
  },
  {
    id: "transformers/no-processor",
    raised: [
      /Unrecognized (?:image processor|video processor|processing class) in /,
      /Can't load (?:image |video )?(?:processor|feature extractor) for /,
    ],
    cause: "The model's folder has no processor config that this version of transformers can read.",
    fix: "Load the processor from the base model, or copy its preprocessor_config.json into the checkpoint. If the file is there, upgrade transformers.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/processing_auto.py",
    example: [
      "ValueError: Unrecognized image processor in out/merged. Should have a `image_processor_type` key in its preprocessor_config.json",
      "OSError: Can't load image processor for 'out/merged'.",
    ],
    nearMiss: "Using a slow image processor as `use_fast` is unset",
  },
  {
    id: "transformers/weights-do-not-fit",
    raised: [
      /You set `ignore_mismatched_sizes` to `False`/,
      /Trying to set a tensor of shape torch\.Size\((?<saved>\[[\d, ]{1,60}\])\) in "\w{1,80}" \(which has shape torch\.Size\((?<wanted>\[[\d, ]{1,60}\])/,
    ],
    cause: "A saved weight[, {saved},] has another shape than the config gives it[, {wanted}].",
    fix: "Load with the config.json that was saved with the weights, with the same vocab_size and num_labels. Pass ignore_mismatched_sizes=True only for a head that you mean to train anew. Flat or empty weights were saved from ZeRO-3 or FSDP without being gathered.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/loading_report.py",
    example: [
      "RuntimeError: You set `ignore_mismatched_sizes` to `False`, thus raising an error. For details look at the above report!",
      'ValueError: Trying to set a tensor of shape torch.Size([32001, 4096]) in "weight" (which has shape torch.Size([32000, 4096])), this looks incorrect.',
    ],
    nearMiss: "Some weights of LlamaForSequenceClassification were not initialized from the model checkpoint",
  },
  {
    id: "transformers/unreadable-weights",
    raised: "Unable to load weights from pytorch checkpoint file",
    cause: "A weights file is cut short or is a Git LFS pointer. It has nothing to do with TensorFlow.",
    fix: "Compare its size with the original's, and download it again, with `git lfs pull` in a clone.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/v4.57.1/src/transformers/modeling_utils.py",
    example:
      "OSError: Unable to load weights from pytorch checkpoint file for 'base/pytorch_model.bin' at 'base/pytorch_model.bin'.",
    nearMiss: "Loading weights from pytorch checkpoint file base/pytorch_model.bin",
  },
  {
    id: "transformers/torch-too-old-for-bin",
    raised: "require users to upgrade torch to at least v2.6",
    cause:
      "transformers refuses to read pickled files, such as .bin weights and a checkpoint's optimizer.pt, with a torch older than 2.6.",
    fix: "Upgrade torch to 2.6 or later. For weights alone, load a safetensors copy (use_safetensors=True). Or pin transformers<4.52.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/import_utils.py",
    example:
      "ValueError: Due to a serious vulnerability issue in `torch.load`, even with `weights_only=True`, we now require users to upgrade torch to at least v2.6 in order to use the function.",
    nearMiss: "FutureWarning: You are using `torch.load` with `weights_only=False`",
  },
  {
    id: "transformers/remote-code",
    raised:
      /contains custom code which must be executed|requires you to execute (?:custom code|the (?:configuration|modeling|tokenizer) file)/,
    cause: "The repository brings its own Python code, and the job has not allowed it to run.",
    fix: "Read the code, then pass trust_remote_code=True wherever it is loaded: the config, tokenizer, model or dataset. A newer transformers may support the model without it.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/dynamic_module_utils.py",
    example:
      "ValueError: The repository example-org/base-8b contains custom code which must be executed to correctly load the model.",
    nearMiss:
      "A new version of the following files was downloaded. Make sure to double-check they do not contain any added malicious code.",
  },
  {
    id: "transformers/remote-code-needs-packages",
    raised:
      /requires the following packages that were not found in your environment: (?<packages>[\w, -]{1,200})/,
    cause: "The model's own code imports packages that are not installed: {packages}.",
    fix: "Install them in the job's environment, or drop trust_remote_code if transformers supports the model itself.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/dynamic_module_utils.py",
    example:
      "ImportError: This modeling file requires the following packages that were not found in your environment: einops, timm. Run `pip install einops timm`",
    nearMiss: "The following packages were not found in the lock file: einops",
  },
  {
    id: "transformers/remote-code-not-importable",
    raised: /No module named '?transformers_modules/,
    cause:
      "The model's own code, which transformers copies to its modules cache, could not be imported: ranks raced to copy it, a worker has not loaded it, or the folder's name has a dot.",
    fix: "Take dots out of the model folder's name. Load the model once on each node before the job, and add $HF_HOME/modules to the workers' PYTHONPATH.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/dynamic_module_utils.py",
    example: "ModuleNotFoundError: No module named 'transformers_modules.base-1'",
    nearMiss: "ModuleNotFoundError: No module named 'transformers'",
  },
  {
    id: "transformers/remote-code-outdated",
    broad: true,
    raised: /^(?:AttributeError|ImportError|TypeError): /,
    with: /\/transformers_modules\/[^\n]{1,400}(?![\s\S]*File ")/,
    cause:
      "The model's own code failed, most likely because it was written for another version of transformers.",
    fix: "Drop trust_remote_code if transformers supports the model itself. Otherwise install the transformers_version in the model's config.json.",
    restartHelps: false,
    source: "https://github.com/hiyouga/LlamaFactory/issues/8048",
    example:
      "  File \"/root/.cache/huggingface/modules/transformers_modules/base/modeling_base.py\", line 90, in forward\nAttributeError: 'BaseConfig' object has no attribute 'rope_theta'",
    nearMiss: "AttributeError: 'BaseConfig' object has no attribute 'rope_theta'",
  },
  {
    id: "transformers/cache-changed",
    raised: /'(?:Dynamic|Hybrid|Static)Cache' (?:object )?has no attribute '(?<name>\w{1,60})'/,
    cause: "The model's code uses the KV cache's {name}, which the installed transformers has removed.",
    fix: "Drop trust_remote_code, so that transformers' own code for the model runs, or downgrade transformers to the version in the model's config.json. In training, use_cache=False avoids the cache.",
    restartHelps: false,
    source: "https://github.com/hiyouga/LlamaFactory/issues/8048",
    example:
      "AttributeError: 'DynamicCache' object has no attribute 'get_max_length'. Did you mean: 'get_seq_length'?",
    nearMiss: "The `seen_tokens` attribute is deprecated and will be removed in v4.41.",
  },
  {
    id: "transformers/wrong-auto-class",
    raised:
      /Unrecognized configuration class <class '(?:[\w.-]{0,300}\.)?(?<config>\w{1,80})'> for this kind of AutoModel: (?<auto>\w{1,80})/,
    cause: "{auto} cannot load a model whose config is {config}.",
    fix: "Use the class on the model's card: AutoModelForImageTextToText for a vision-language model, AutoModelForSeq2SeqLM for an encoder-decoder. If a framework chose the class, upgrade it and transformers.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/auto_factory.py",
    example:
      "ValueError: Unrecognized configuration class <class 'transformers.models.qwen2_vl.configuration_qwen2_vl.Qwen2VLConfig'> for this kind of AutoModel: AutoModelForCausalLM.",
    nearMiss: "ValueError: Unrecognized configuration key: model",
  },
  {
    id: "transformers/name-taken",
    raised: /'(?<type>[\w-]{1,60})' is already used by a Transformers config/,
    cause:
      "Another package, often vLLM, registers the model type {type}, which this newer transformers has itself.",
    fix: "Upgrade that package, or downgrade transformers to the version that it was released with: below 4.54 for vLLM 0.9.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/auto/configuration_auto.py",
    example: "ValueError: 'aimv2' is already used by a Transformers config, pick another name.",
    nearMiss: "ValueError: 'run1' is already used by another job",
  },
  {
    id: "transformers/flash-attention-missing",
    raised: /Flash ?Attention ?\d has been toggled on, but it cannot be used/,
    cause: "The model asks for FlashAttention, and flash-attn is not installed, is too old, or finds no GPU.",
    fix: 'Install a build for the job\'s torch and CUDA (`pip install flash-attn --no-build-isolation`), or set attn_implementation="sdpa".',
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_utils.py",
    example:
      "ImportError: FlashAttention2 has been toggled on, but it cannot be used due to the following error: the package flash_attn seems to be not installed.",
    nearMiss: "You are attempting to use Flash Attention 2.0 with a model not initialized on GPU.",
  },
  {
    id: "transformers/attention-unsupported",
    raised:
      /(?<model>\w{1,80}) does not support (?:Flash Attention [\d.]{1,4} yet|an attention implementation through)/,
    cause: "{model} has no code for the attention implementation that was asked for.",
    fix: 'Load it with attn_implementation="eager", or "sdpa" where it has that, or upgrade transformers.',
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_utils.py",
    example:
      "ValueError: GPT2LMHeadModel does not support Flash Attention 2.0 yet. Please request to add support where the model is hosted",
    nearMiss: "It is strongly recommended to train Gemma2 models with the `eager` attention implementation",
  },
  {
    id: "transformers/right-padding",
    raised: "attempting to perform batched generation with padding_side='right'",
    cause:
      "With FlashAttention, this model refuses a right-padded batch while its KV cache is on, as it is in evaluation.",
    fix: 'Set tokenizer.padding_side = "left", or model.config.use_cache = False if you are not generating.',
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/v4.46.3/src/transformers/models/mistral/modeling_mistral.py",
    example:
      "ValueError: You are attempting to perform batched generation with padding_side='right' this may lead to unexpected behaviour for Flash Attention version of Mistral.",
    nearMiss: "A decoder-only architecture is being used, but right-padding was detected!",
  },
  {
    id: "transformers/classifier-without-pad-token",
    raised: "Cannot handle batch sizes > 1 if no padding token is defined",
    cause:
      "A reward or classification model finds each sample's last token by the padding token, and its config has none.",
    fix: "Set tokenizer.pad_token = tokenizer.eos_token if the tokenizer has none, and model.config.pad_token_id = tokenizer.pad_token_id.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_layers.py",
    example: "ValueError: Cannot handle batch sizes > 1 if no padding token is defined.",
    nearMiss: "Setting `pad_token_id` to `eos_token_id`:2 for open-end generation.",
  },
  {
    id: "transformers/image-tokens-differ",
    raised: [
      /(?:Image|Video) features and (?:image|video) tokens do not match/,
      /Mismatch in `?(?:image|video|audio)`? token count between text and/,
    ],
    values: [/tokens:? (?<tokens>\d+), features:? (?<features>\d+)/],
    cause:
      "A sample's image tokens do not match its images[: {tokens} tokens for {features} features]. Most often truncation cut them off.",
    fix: "Raise {sampleLength} or turn truncation off, or lower max_pixels so that images take fewer tokens. Check that each image has one placeholder, and that the chat template is the model's own.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/models/qwen2_vl/modeling_qwen2_vl.py",
    example: [
      "ValueError: Image features and image tokens do not match: tokens: 2033, features 4784",
      "ValueError: Mismatch in `image` token count between text and `input_ids`. Got ids=[1020] and text=[2048].",
    ],
    nearMiss: "Image features: 4784, image tokens: 4784",
  },
  {
    id: "transformers/no-gradient-checkpointing",
    raised: /(?<model>\w{1,80}) does not support gradient checkpointing/,
    cause: "{model} has no support for gradient checkpointing.",
    fix: "Turn off {activationCheckpointing}, or use a version of the model's code that has it.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_utils.py",
    example: "ValueError: MPTForCausalLM does not support gradient checkpointing.",
    nearMiss: "`use_cache=True` is incompatible with gradient checkpointing. Setting `use_cache=False`.",
  },
  {
    id: "transformers/device-map-with-zero3",
    raised: /DeepSpeed Zero-3 is not compatible with (?:`?low_cpu_mem_usage|passing a `?device_map)/,
    cause:
      "ZeRO-3 places the weights itself, and the model was loaded with a device_map or low_cpu_mem_usage.",
    fix: "Remove device_map and low_cpu_mem_usage from from_pretrained.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/integrations/accelerate.py",
    example:
      "ValueError: DeepSpeed Zero-3 is not compatible with `low_cpu_mem_usage=True` or with passing a `device_map`.",
    nearMiss: "Detected DeepSpeed ZeRO-3: activating zero.init() for this model",
  },
  {
    id: "transformers/quantization-argument",
    raised: /unexpected keyword argument '(?<name>load_in_[48]bit)'/,
    cause: "transformers 5 does not take {name} in from_pretrained.",
    fix: "Pass quantization_config=BitsAndBytesConfig({name}=True) instead.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/modeling_utils.py",
    example: "TypeError: LlamaForCausalLM.__init__() got an unexpected keyword argument 'load_in_4bit'",
    nearMiss: "The `load_in_4bit` and `load_in_8bit` arguments are deprecated",
  },
  {
    id: "transformers/dtype-argument",
    raised:
      /For(?:CausalLM|ConditionalGeneration|SequenceClassification)\.__init__\(\) got an unexpected keyword argument 'dtype'/,
    cause: "from_pretrained takes dtype from transformers 4.56 on, and the installed one is older.",
    fix: "Pass torch_dtype instead, or upgrade transformers.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/v4.57.1/src/transformers/modeling_utils.py",
    example: "TypeError: Qwen2ForCausalLM.__init__() got an unexpected keyword argument 'dtype'",
    nearMiss: "`torch_dtype` is deprecated! Use `dtype` instead!",
  },
  {
    id: "transformers/quantization-differs",
    raised: [
      /The model is quantized with \w{1,60} but you are passing a/,
      /Unknown quantization type, got \w/,
    ],
    cause:
      "The checkpoint is quantized already, by a method that is not the one asked for or that this transformers does not know.",
    fix: "Start from the bf16 release of the model. To keep this one, pass no quantization_config, and upgrade transformers.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/quantizers/auto.py",
    example: [
      "ValueError: The model is quantized with Mxfp4Config but you are passing a BitsAndBytesConfig config.",
      "ValueError: Unknown quantization type, got fp8 - supported types are: ['awq', 'gptq']",
    ],
    nearMiss:
      "You passed `quantization_config` but the model you're loading already has a `quantization_config` attribute.",
  },
  {
    id: "transformers/invalid-generation-config",
    raised: /GenerationConfig is invalid|generation config instance is invalid/,
    cause:
      "The model's generation config has settings that contradict each other, usually temperature or top_p without do_sample, and transformers refuses to save it.",
    fix: "Set model.generation_config.do_sample = True before training, or remove the sampling settings from generation_config.json.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/generation/configuration_utils.py",
    example: "ValueError: GenerationConfig is invalid:",
    nearMiss: "The following generation flags are not valid and may be ignored: ['temperature', 'top_p'].",
  },
  {
    id: "transformers/prompt-over-max-length",
    raised: /Input length of \w{1,40} is (?<length>\d+), but `max_length` is set to (?<limit>\d+)/,
    cause: "A prompt has {length} tokens, and generation's max_length, which counts the prompt, is {limit}.",
    fix: "Set max_new_tokens instead of max_length, or raise generation_max_length in a Seq2SeqTrainer.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/generation/utils.py",
    example:
      "ValueError: Input length of input_ids is 412, but `max_length` is set to 20. This can lead to unexpected behavior.",
    nearMiss: "Both `max_new_tokens` (=256) and `max_length`(=20) seem to have been set.",
  },
  {
    id: "transformers/zero-temperature",
    raised: /`temperature`.{0,30} has to be a strictly positive float/,
    cause: "Sampling is on, and the temperature is not a float above 0.",
    fix: "For greedy decoding set do_sample=False. Otherwise give a temperature such as 1.0.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/main/src/transformers/generation/logits_process.py",
    example:
      "ValueError: `temperature` (=0.0) has to be a strictly positive float, otherwise your next token scores will be invalid.",
    nearMiss: "UserWarning: `do_sample` is set to `False`. However, `temperature` is set to `0.6`",
  },
  {
    id: "transformers/unused-generate-arguments",
    raised: /`model_kwargs` are not used by the model: (?<names>\[[^\]]{1,200}\])/,
    cause: "generate() got arguments that the model does not take: {names}.",
    fix: "Remove them or fix their spelling. For token_type_ids, tokenize with return_token_type_ids=False.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/generation/utils.py",
    example:
      "ValueError: The following `model_kwargs` are not used by the model: ['token_type_ids'] (note: typos in the generate arguments will also show up in this list)",
    nearMiss: "Some weights of the model checkpoint were not used when initializing LlamaModel",
  },
  {
    id: "transformers/version-required",
    raised:
      /(?<wanted>[\w.-]{1,60}[<>=!][\w.<>=!,]{1,100}) is required for a normal functioning of this module, but found (?<found>[\w.=+-]{0,80}\w)/,
    cause: "The job needs {wanted}, and {found} is installed.",
    fix: 'Run `pip install "{wanted}"` in the job\'s environment, or upgrade the package that asks for it.',
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/versions.py",
    example:
      "ImportError: tokenizers>=0.21,<0.22 is required for a normal functioning of this module, but found tokenizers==0.19.1.",
    nearMiss: "tokenizers>=0.21 is required by transformers, and is installed",
  },
  {
    id: "transformers/library-missing",
    raised: /requires the (?<library>[\w-]{1,40}) library but it was not found in your environment/,
    cause: "transformers needs {library}, and it is not installed or is too old for this transformers.",
    fix: "Install or upgrade {library} with pip in the job's environment.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/import_utils.py",
    example:
      "ImportError:\nLlamaTokenizer requires the SentencePiece library but it was not found in your environment. Check out the instructions on the",
    nearMiss: "None of PyTorch, TensorFlow >= 2.0, or Flax have been found.",
  },
  {
    id: "transformers/keras-3",
    raised: "Keras is Keras 3, but this is not yet supported in Transformers",
    cause: "transformers found TensorFlow with Keras 3 in the environment, and tried to import it.",
    fix: "Set USE_TF=0, since a PyTorch job needs neither, or run `pip install tf-keras`.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/v4.57.1/src/transformers/modeling_tf_utils.py",
    example:
      "ValueError: Your currently installed version of Keras is Keras 3, but this is not yet supported in Transformers.",
    nearMiss: "Unable to register cuDNN factory: Attempting to register factory for plugin cuDNN",
  },
  {
    id: "transformers/no-parallel-styles",
    raised: "argument of type 'NoneType' is not iterable",
    with: /transformers\/modeling_utils\.py", line \d+, in post_init/,
    cause: "transformers 4.52 fails to build a model under a torch older than 2.5.",
    fix: "Upgrade torch to 2.5 or later, or install transformers 4.51.3 or a release after 4.52.",
    restartHelps: false,
    source: "https://github.com/hiyouga/LlamaFactory/issues/8397",
    example:
      "  File \"/opt/venv/lib/python3.11/site-packages/transformers/modeling_utils.py\", line 90, in post_init\nTypeError: argument of type 'NoneType' is not iterable",
    nearMiss: "TypeError: argument of type 'NoneType' is not iterable",
  },
  {
    id: "transformers/adamw-removed",
    raised: "cannot import name 'AdamW' from 'transformers",
    cause: "transformers has removed its own AdamW.",
    fix: "Import it from torch: `from torch.optim import AdamW`.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/v4.46.3/src/transformers/optimization.py",
    example:
      "ImportError: cannot import name 'AdamW' from 'transformers' (/opt/venv/transformers/__init__.py)",
    nearMiss: "FutureWarning: This implementation of AdamW is deprecated",
  },
  {
    id: "transformers/vision2seq-removed",
    raised: "cannot import name 'AutoModelForVision2Seq' from 'transformers",
    cause: "transformers 5 has removed AutoModelForVision2Seq.",
    fix: "Use AutoModelForImageTextToText. If a framework imports it, upgrade the framework or pin transformers<5.",
    restartHelps: false,
    source:
      "https://github.com/huggingface/transformers/blob/v4.57.1/src/transformers/models/auto/modeling_auto.py",
    example:
      "ImportError: cannot import name 'AutoModelForVision2Seq' from 'transformers' (/opt/venv/transformers/__init__.py)",
    nearMiss: "FutureWarning: The class `AutoModelForVision2Seq` is deprecated",
  },
  {
    id: "transformers/name-not-found",
    broad: true,
    raised: [
      /cannot import name '(?<name>\w{1,100})' from 'transformers[\w.]{0,100}'/,
      /No module named '(?<name>transformers\.[\w.]{1,100})'/,
      /module '?transformers[\w.]{0,100}'? has no attribute '?(?<name>\w{1,100})/,
    ],
    with: "transformers",
    cause:
      "The installed version of transformers has no {name}, so the code that imports it was written for another.",
    fix: "Upgrade transformers and the package in the last frame (PEFT, TRL, vLLM) together. If the name is an old one, pin transformers to the version that the code requires.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/__init__.py",
    example: [
      "ImportError: cannot import name 'EncoderDecoderCache' from 'transformers' (/opt/venv/transformers/__init__.py)",
      "ModuleNotFoundError: No module named 'transformers.deepspeed'",
      "AttributeError: module transformers has no attribute Qwen3ForCausalLM",
    ],
    nearMiss: "ImportError: cannot import name 'Resize' from 'transforms'",
  },
  {
    id: "transformers/lazy-import-failed",
    role: "symptom",
    raised: [
      /Failed to import transformers\.[\w.]{1,200} because of the following error/,
      /Could not import module '\w{1,100}'\. Are this object's requirements defined correctly/,
    ],
    cause:
      "A package that transformers imports is broken, most often a torchvision, flash-attn or bitsandbytes that was built for another torch.",
    fix: "Find the package in the first traceback of the chain, and reinstall it for the job's torch, or uninstall it if the job does not use it.",
    restartHelps: false,
    source: "https://github.com/huggingface/transformers/blob/main/src/transformers/utils/import_utils.py",
    example: [
      "RuntimeError: Failed to import transformers.trainer because of the following error (look up to see its traceback):",
      "ModuleNotFoundError: Could not import module 'Trainer'. Are this object's requirements defined correctly?",
    ],
    nearMiss: "Failed to import apex, using the default layer norm",
  },
];
