title: el-greek-trf
description: Trains, exports and measures the pipeline. docs/training.md is the manual.

vars:
  # A folder laid out like assets/ to copy the data from. Empty: download it.
  data: ""
  # The pretrained encoders: each a name on Hugging Face, or a folder.
  small_encoder: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
  base_encoder: FacebookAI/xlm-roberta-base
  large_encoder: FacebookAI/xlm-roberta-large
  # Changes to the configs, as section.key=value with spaces between them.
  settings: ""
  lexicon: paths.lexicon=assets/lexicon/wiktionary_form_lemma_pos.tsv.xz
  # What `evaluate` and `combination-tables` score on.
  split: dev
  # Processes, for labelling and for the combination's runs.
  jobs: 1
  # Labelling: the teacher, and the words to take of each text, or 0 for all.
  teacher: training/base-teacher
  words: 120000
  # All but news_elner, which is the text of the entity corpus.
  texts: >-
    assets/raw/conversation_tatoeba.txt.xz assets/raw/news_ntrex.txt.xz assets/raw/wiki_leipzig.txt.xz
    assets/raw/wiki_flores.txt.xz assets/raw/wiki_xquad.txt.xz assets/raw/parliament_hellenic.txt.xz
    assets/raw/parliament_europarl.txt.xz assets/raw/parliament_europarl_sentences.txt.xz
    assets/raw/fiction_openbook.txt.xz assets/raw/nonfiction_openbook.txt.xz assets/raw/law_gazette.txt.xz
  # What `ship` puts in the package.
  shipped: training/student-int8
  # Fine-tuning: the pipeline to start from, your CoNLL-U or IOB2 file, and the result's name.
  base: el_greek_trf
  own: ""
  name: greek_custom
  # The thesis: a folder or a name on Hugging Face (GreekBERT needs uncased), and the GPU or -1.
  encoder: training/encoders/xlm-roberta-base
  uncased: false
  gpu: -1
  # The combination: a treebank's files up to -train.conllu, its language's code, and its Unicode script.
  treebank: assets/ud/UD_Greek-GDT/el_gdt-ud
  language: el
  alphabet: Greek
  gdt: assets/ud/UD_Greek-GDT/el_gdt-ud
  elner: assets/ner/elNER18
  gdt_url: https://raw.githubusercontent.com/UniversalDependencies/UD_Greek-GDT/2e81f159f5009b3f9727a3ada6bcc5c9d265f129
  gud_url: https://raw.githubusercontent.com/UniversalDependencies/UD_Greek-GUD/33143eaefbd7b73509c83109823e156a5022ab80
  elner_url: https://raw.githubusercontent.com/nmpartzio/elNER/414b3f9ac3b5d0e087bfeee86c86bb380d7fbd15/dataset/elNER18/IOB2.tar.gz

# The `assets` command fetches and verifies these; see assets/README.md.
assets:
  - {dest: assets/ud/UD_Greek-GDT/el_gdt-ud-dev.conllu, url: "${vars.gdt_url}/el_gdt-ud-dev.conllu",
     sha256: 53de54735051eecef04aa8c0f5f0fbf2466e0e0d4fd9dfd3d313560c394ddf41}
  - {dest: assets/ud/UD_Greek-GDT/el_gdt-ud-test.conllu, url: "${vars.gdt_url}/el_gdt-ud-test.conllu",
     sha256: 30cb5881ce6f8ba628de88853a4c105e716a365e8fcd9024a85befe41165c260}
  - {dest: assets/ud/UD_Greek-GDT/el_gdt-ud-train.conllu, url: "${vars.gdt_url}/el_gdt-ud-train.conllu",
     sha256: 892cd36cd47372ec0d7ccdbc874af9a6994651cdb0cf2cee6ba93bb01ee83794}
  - {dest: assets/ud/UD_Greek-GUD/el_gud-ud-train.conllu, url: "${vars.gud_url}/el_gud-ud-train.conllu",
     sha256: 4dc85099cde6dbfb8dc5c0eb1f3c2366e3478c1650d515289a899325a4ceb678}
  - dest: assets/ner/elNER18/train_elNER18.iob2
    archive: "${vars.elner_url}"
    member: IOB2/train_elNER18.iob2
    sha256: f640390121a1388d59d4ff189e30793ee20c87334ec2a662d43481eb66a68ba9
  - dest: assets/ner/elNER18/dev_elNER18.iob2
    archive: "${vars.elner_url}"
    member: IOB2/dev_elNER18.iob2
    sha256: 5fd3b5c208c542b68976334aa7958fcc59b6825e50dc71d3d8ee733d8d608595
  - dest: assets/ner/elNER18/test_elNER18.iob2
    archive: "${vars.elner_url}"
    member: IOB2/test_elNER18.iob2
    sha256: 814da4004a32ecdcb9d4c486671952ab6697181904f8192d06e4e9a3ace6f588
  - {dest: assets/raw/news_elner.txt.xz, extra: true, sha256: 930337d58274a380c70d49c0caa9c460505463f5d3ec4eff3bbf981f9677d360}
  - {dest: assets/raw/news_ntrex.txt.xz, extra: true, sha256: 12b1a5a646248eb7f63f75b978db46ae0cc59a4d31948bc360a1f13cd098df1d}
  - {dest: assets/raw/wiki_leipzig.txt.xz, extra: true, sha256: c4f1a9b1b7cfcb91ebe2e099c854267d67a42d9c2bbbc9279e62db995b8b797b}
  - {dest: assets/raw/wiki_xquad.txt.xz, extra: true, sha256: 765103f4ef3bebcb58b95b7f35f9a9cb71a7376a147bae5474c42ff185e668b5}
  - {dest: assets/raw/wiki_flores.txt.xz, extra: true, sha256: 29a4302510b709666e9e15868ee11e55b872929c241291ed53eeb973ecf5843b}
  - {dest: assets/raw/conversation_tatoeba.txt.xz, extra: true, sha256: 7dfa898c07359f12a1eeafb67e7041592f1decc41b07c384812cb66b721dd3f2}
  - {dest: assets/raw/parliament_europarl.txt.xz, extra: true, sha256: def4ad7f5f58c6561837c3b252d38716bc221d8db64573b6f82af20135bdc72c}
  - {dest: assets/raw/parliament_europarl_sentences.txt.xz, extra: true, sha256: 17ec1a417a344cd7867e171cace91cea76fad13537cc0a4950af85a2a804e069}
  - {dest: assets/raw/parliament_hellenic.txt.xz, extra: true, sha256: 00b5c66c4b93ce6143f672f8c5b50000bd3707995165d2fc8a13f6fcbf1388ce}
  - {dest: assets/raw/law_gazette.txt.xz, extra: true, sha256: 3f847b49c653d650f717390722825dccef499f902b98f61ce5e1d2767701e873}
  - {dest: assets/raw/fiction_openbook.txt.xz, extra: true, sha256: a039847ce1a3859f2323c5f4ac651b2b605b38f4ed7a9543bc3ecb1f91d16ae8}
  - {dest: assets/raw/nonfiction_openbook.txt.xz, extra: true, sha256: b35d8801df434dbe1a1ef794652f3ca85c7b0468c297c5df3a0a8349fc1487ce}
  - {dest: assets/raw/books_credits.tsv, extra: true, sha256: d5a5030c1ab3a730cebf393045475ebbb40d1c2de5f36ba635509a0498b0408f}
  - {dest: assets/lexicon/wiktionary_form_lemma_pos.tsv.xz, extra: true, sha256: 8f4bbe98029e1f92a4c41e85fe2403ca7fb6f34b9705bb80e2ca6b938b3e9606}

directories: [packages]

workflows:
  all: [assets, convert, splitter, small-encoder, train, evaluate, export, package]
  teacher: [assets, convert, large-encoder, train-teacher]
  student: [assets, extra-assets, convert, full-splitter, base-encoder, train-base-teacher, label,
            small-encoder, train-student, export-student]
  finetune: [restore, train-own, package-own]
  combine: [treebank, combination, combination-tables]
  thesis: [assets, convert, base-encoder, thesis-tagger, thesis-oversampled, thesis-parser,
           thesis-joint, thesis-tables]

commands:
  - name: assets
    help: Fetch the treebanks and the entity corpus, and verify them.
    script: ['python -m spacy_greek_trf assets --from "${vars.data}"']
    no_skip: true

  - name: extra-assets
    help: Copy the raw text and the lexicon from vars.data, and verify them.
    script: ['python -m spacy_greek_trf assets --from "${vars.data}" --extra']
    no_skip: true

  - name: convert
    help: Convert the corpora, leaving held-out sentences out of the entities' training set.
    script:
      - python -m spacy_greek_trf convert ${vars.gdt}-train.conllu corpus/train.spacy
      - python -m spacy_greek_trf convert ${vars.gdt}-dev.conllu corpus/dev.spacy
      - python -m spacy_greek_trf convert ${vars.gdt}-test.conllu corpus/test.spacy
      - >-
        python -m spacy_greek_trf convert ${vars.elner}/train_elNER18.iob2 corpus/entities-train.spacy
        --held-out ${vars.elner}/dev_elNER18.iob2 ${vars.elner}/test_elNER18.iob2
        ${vars.gdt}-dev.conllu ${vars.gdt}-test.conllu
      - python -m spacy_greek_trf convert ${vars.elner}/dev_elNER18.iob2 corpus/entities-dev.spacy
      - python -m spacy_greek_trf convert ${vars.elner}/test_elNER18.iob2 corpus/entities-test.spacy
      - python -m spacy_greek_trf everyday assets/ud/UD_Greek-GUD/el_gud-ud-train.conllu corpus/everyday.spacy
    deps: [assets/ud, assets/ner]
    outputs: [corpus/train.spacy, corpus/dev.spacy, corpus/test.spacy, corpus/everyday.spacy,
              corpus/entities-train.spacy, corpus/entities-dev.spacy, corpus/entities-test.spacy]

  - name: splitter
    help: Train the sentence splitter on the treebank.
    script: [python -m spacy_greek_trf splitter corpus/train.spacy training/treebank-splitter]
    deps: [corpus/train.spacy]
    outputs: [training/treebank-splitter]

  - name: small-encoder
    help: Fetch the student's pretrained encoder and prune its vocabulary.
    script: ['python -m spacy_greek_trf prune "${vars.small_encoder}" training/encoders/minilm']
    outputs: [training/encoders/minilm]

  - name: train
    help: Train a small model on the gold corpora alone.
    script:
      - >-
        python -m spacy_greek_trf train configs/pipeline.cfg configs/gold.cfg training/gold
        --set paths.splitter=training/treebank-splitter ${vars.settings}
    deps: [configs/pipeline.cfg, configs/gold.cfg, corpus/train.spacy, corpus/everyday.spacy,
           corpus/entities-train.spacy, training/treebank-splitter, training/encoders/minilm]
    outputs: [training/gold]

  - name: evaluate
    help: Score that model from raw text.
    script:
      - python -m spacy_greek_trf evaluate ${vars.gdt}-${vars.split}.conllu --model training/gold --json metrics/gold.json
    deps: [training/gold]
    outputs: [metrics/gold.json]

  - name: export
    help: Export that model to int8.
    script: [python -m spacy_greek_trf export training/gold training/gold-int8 --calibrate corpus/train.spacy corpus/everyday.spacy]
    deps: [training/gold]
    outputs: [training/gold-int8]

  - name: package
    help: Build a wheel of it, el_greek_gold.
    script: [python -m spacy package training/gold-int8 packages --name greek_gold --build wheel --force]
    deps: [training/gold-int8]
    outputs: [packages/el_greek_gold-0.0.0]

  - name: full-splitter
    help: Train the sentence splitter on the treebank and on raw sentences.
    script:
      - >-
        python -m spacy_greek_trf splitter corpus/train.spacy training/splitter --sentences
        assets/raw/conversation_tatoeba.txt.xz assets/raw/parliament_europarl_sentences.txt.xz
        assets/raw/wiki_leipzig.txt.xz assets/raw/news_ntrex.txt.xz assets/raw/news_elner.txt.xz
    deps: [corpus/train.spacy, assets/raw]
    outputs: [training/splitter]

  - name: large-encoder
    help: Fetch the teacher's pretrained encoder and prune its vocabulary.
    script: ['python -m spacy_greek_trf prune "${vars.large_encoder}" training/encoders/xlm-roberta-large']
    outputs: [training/encoders/xlm-roberta-large]

  - name: train-teacher
    help: Train the teacher on the gold corpora, with the installed model's splitter and dictionary.
    script:
      - python -m spacy_greek_trf train configs/pipeline.cfg configs/teacher.cfg training/teacher --set paths.splitter=el_greek_trf ${vars.settings}
    deps: [configs/pipeline.cfg, configs/teacher.cfg, corpus/train.spacy, corpus/everyday.spacy,
           corpus/entities-train.spacy, training/encoders/xlm-roberta-large]
    outputs: [training/teacher]

  - name: base-encoder
    help: Fetch XLM-R base and prune its vocabulary.
    script: ['python -m spacy_greek_trf prune "${vars.base_encoder}" training/encoders/xlm-roberta-base']
    outputs: [training/encoders/xlm-roberta-base]

  - name: train-base-teacher
    help: Train a smaller teacher, without entities, on the treebanks.
    script:
      - python -m spacy_greek_trf train configs/pipeline.cfg configs/base-teacher.cfg training/base-teacher --set ${vars.lexicon} ${vars.settings}
    deps: [configs/pipeline.cfg, configs/base-teacher.cfg, corpus/train.spacy, corpus/everyday.spacy,
           training/splitter, training/encoders/xlm-roberta-base]
    outputs: [training/base-teacher]

  - name: label
    help: Have vars.teacher label the entity corpus and the raw text.
    script:
      - >-
        python -m spacy_greek_trf label "${vars.teacher}" corpus/silver corpus/entities-train.spacy ${vars.texts}
        spacy_greek_trf/training/everyday/unlabelled.txt --words ${vars.words} --jobs ${vars.jobs}
    no_skip: true

  - name: train-student
    help: Train the student on the teacher's labels and the gold corpora.
    script:
      - python -m spacy_greek_trf train configs/pipeline.cfg configs/student.cfg training/student --set ${vars.lexicon} ${vars.settings}
    deps: [configs/pipeline.cfg, configs/student.cfg, corpus/silver, corpus/train.spacy, corpus/everyday.spacy,
           training/splitter, training/encoders/minilm]
    outputs: [training/student]

  - name: export-student
    help: Export the student to int8.
    script: [python -m spacy_greek_trf export training/student training/student-int8 --calibrate corpus/train.spacy corpus/everyday.spacy]
    deps: [training/student]
    outputs: [training/student-int8]

  - name: ship
    help: Replace the package's model with vars.shipped. No workflow does this by itself.
    script: ['python -m spacy_greek_trf ship "${vars.shipped}" el_greek_trf --meta configs/meta.json']
    no_skip: true

  - name: restore
    help: Make a trainable copy of vars.base.
    script: ['python -m spacy_greek_trf restore "${vars.base}" training/restored']
    no_skip: true

  - name: train-own
    help: Train it on vars.own, and export it to int8 as training/own/NAME.
    script:
      - python -m spacy_greek_trf convert "${vars.own}" corpus/own.spacy
      - python -m spacy_greek_trf train configs/finetune.cfg training/tuned --set ${vars.settings}
      - python -m spacy_greek_trf export training/tuned "training/own/${vars.name}" --calibrate corpus/own.spacy --name "${vars.name}"
    no_skip: true

  - name: package-own
    help: Build a wheel of it, el_NAME.
    script: ["python -m spacy package training/own/${vars.name} packages --build wheel --force"]
    no_skip: true

  - name: treebank
    help: Convert vars.treebank, train its sentence splitter, and prune the encoders for its alphabet.
    script:
      - python -m spacy_greek_trf convert "${vars.treebank}-train.conllu" corpus/${vars.language}/train.spacy
      - python -m spacy_greek_trf convert "${vars.treebank}-dev.conllu" corpus/${vars.language}/dev.spacy
      - >-
        python -m spacy_greek_trf splitter corpus/${vars.language}/train.spacy
        training/${vars.language}/splitter --lang ${vars.language}
      - python -m spacy_greek_trf prune "${vars.large_encoder}" training/${vars.language}/encoder --letters [[:${vars.alphabet}:]]
      - python -m spacy_greek_trf prune "${vars.small_encoder}" training/${vars.language}/fold-encoder --letters [[:${vars.alphabet}:]]
    no_skip: true

  - name: combination
    help: Train several parsers on it, and combine them in training/LANGUAGE/combination.
    script:
      - >-
        python -m spacy_greek_trf combine configs/combination.cfg training/${vars.language}/combination
        --jobs ${vars.jobs} --set nlp.lang=${vars.language} ${vars.settings}
    no_skip: true

  - name: combination-tables
    help: Score each parser, the blend, the ranker and the oracle on vars.split.
    script:
      - >-
        python benchmarks/combination.py "${vars.treebank}-${vars.split}.conllu" configs/combination.cfg
        --set nlp.lang=${vars.language} ${vars.settings}
    no_skip: true

  - name: peer
    help: Train spaCy's CNN on the same data, for the benchmarks.
    script: [python -m spacy train configs/peer.cfg --code benchmarks/peer_corpus.py -o training/peer]
    deps: [configs/peer.cfg, corpus/train.spacy, corpus/entities-train.spacy]
    outputs: [training/peer/model-best]

  - name: accuracy
    help: Score the installed model from raw text with the official scorer.
    script: [python benchmarks/accuracy.py --split test]
    no_skip: true

  - name: speed
    help: Time the installed model beside the peer, on text that neither was trained on.
    script:
      - >-
        python benchmarks/speed.py
        ${vars.elner}/dev_elNER18.iob2 ${vars.elner}/test_elNER18.iob2 ${vars.gdt}-test.conllu
    no_skip: true

  - name: thesis-tagger
    help: Train and score the thesis's tagger.
    script:
      - >-
        python -m spacy train configs/thesis/apart.cfg -o training/thesis/tagger --gpu-id ${vars.gpu}
        --vars.encoder ${vars.encoder} --vars.uncased ${vars.uncased}
      - >-
        python -m spacy_greek_trf evaluate ${vars.gdt}-test.conllu --model training/thesis/tagger/model-best
        --gold-words --properties ${vars.gdt}-train.conllu --json metrics/thesis/tagger.json
    deps: [configs/thesis/apart.cfg, corpus/train.spacy, corpus/dev.spacy]
    outputs: [metrics/thesis/tagger.json]

  - name: thesis-oversampled
    help: Train and score the thesis's tagger with rare feature values oversampled.
    script:
      - >-
        python -m spacy train configs/thesis/apart.cfg -o training/thesis/oversampled --gpu-id ${vars.gpu}
        --vars.encoder ${vars.encoder} --vars.uncased ${vars.uncased} --vars.oversample 100
      - >-
        python -m spacy_greek_trf evaluate ${vars.gdt}-test.conllu --model training/thesis/oversampled/model-best
        --gold-words --properties ${vars.gdt}-train.conllu --json metrics/thesis/oversampled.json
    deps: [configs/thesis/apart.cfg, corpus/train.spacy, corpus/dev.spacy]
    outputs: [metrics/thesis/oversampled.json]

  - name: thesis-parser
    help: Train and score the thesis's parser.
    script:
      - >-
        python -m spacy train configs/thesis/apart.cfg -o training/thesis/parser --gpu-id ${vars.gpu}
        --vars.encoder ${vars.encoder} --vars.uncased ${vars.uncased} --nlp.pipeline '["transformer","parser"]'
      - >-
        python -m spacy_greek_trf evaluate ${vars.gdt}-test.conllu --model training/thesis/parser/model-best
        --gold-words --json metrics/thesis/parser.json
      - >-
        python -m spacy_greek_trf evaluate ${vars.gdt}-test.conllu --model training/thesis/parser/model-best
        --gold-words --greedy --json metrics/thesis/parser-greedy.json
    deps: [configs/thesis/apart.cfg, corpus/train.spacy, corpus/dev.spacy]
    outputs: [metrics/thesis/parser.json]

  - name: thesis-joint
    help: Train and score the tagger and the parser on one encoder.
    script:
      - >-
        python -m spacy train configs/thesis/joint.cfg -o training/thesis/joint --gpu-id ${vars.gpu}
        --vars.encoder ${vars.encoder} --vars.uncased ${vars.uncased}
      - >-
        python -m spacy_greek_trf evaluate ${vars.gdt}-test.conllu --model training/thesis/joint/model-best
        --gold-words --properties ${vars.gdt}-train.conllu --json metrics/thesis/joint.json
    deps: [configs/thesis/joint.cfg, corpus/train.spacy, corpus/dev.spacy]
    outputs: [metrics/thesis/joint.json]

  - name: thesis-tables
    help: Print our figures beside the thesis's.
    script: [python benchmarks/thesis.py metrics/thesis]
    no_skip: true
